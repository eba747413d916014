"""New compositions from painted samples, quilted out of their pictures."""
