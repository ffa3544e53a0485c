"""Points for how the code is built, such as with arrays or methods."""
