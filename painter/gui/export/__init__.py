"""Getting a painting out: the choices, their preview, and the job that writes the files."""
