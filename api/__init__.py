"""The Python API: one method for each command. It alone joins the commands to the read models.

Nothing is imported here, so that a command at the desk loads `front_desk` and not the whole `club`.
"""
