"""The Python API: one method for each command. It alone joins the commands to the read models.

Nothing is imported here, so that a terminal can load `front_desk` or `office` without the whole `club`.
"""
