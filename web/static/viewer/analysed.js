// The replay viewer with an analysis beside it, which must be listening before the first frame is shown.

import "croupier/viewer/analysis.js";
import "croupier/viewer/main.js";
