// The director's page. Each of these modules listens for what concerns it.

import "croupier/desk/door.js";
import "croupier/desk/roster.js";
import "croupier/desk/taking-away.js";
import "croupier/desk/forms.js";
import "croupier/desk/insets.js";
import "croupier/desk/links.js";
import "croupier/desk/mattered.js";
import "croupier/desk/offers.js";
import "croupier/desk/previews.js";
import "croupier/desk/typing.js";
import { keepUp } from "croupier/desk/navigation.js";

// A refusal is worded by the server or the template, and stays; the browser's own bubble would do neither.
addEventListener("click", ({ target }) => {
  const form = target instanceof Element && target.closest("button")?.form;
  if (form) form.noValidate = true;
});

keepUp();
