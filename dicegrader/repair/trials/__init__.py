"""Running thousands of variants of a program from one compilation, in one JVM."""
