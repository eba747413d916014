"""Image quilting (Efros and Freeman 2001): fills a canvas with pieces of other pictures, joined where they agree."""
