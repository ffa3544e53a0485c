"""The exceptions that stand for Java's own."""


class IllegalArgumentException(ValueError):
    """Raised where Java throws the exception of this name, with Java's message."""


class NoSuchMethodError(NotImplementedError):
    """The JDK release that the generator follows does not have this method."""


class StreamCorruptedException(ValueError):
    """The bytes are not a serialized `java.util.Random`."""
