"""The pipeline that joins intake, the JVM and the labs, with every loop back to the JVM. Internal."""
