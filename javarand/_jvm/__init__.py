"""Finding a JDK, and asking it what Java does. Internal."""
