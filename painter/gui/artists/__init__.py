"""Getting an artist: from the library or from files, by blending, or by drawing."""
