"""The exceptions that stand for Java's own. Tracebacks and pickles give them their public names."""


class IllegalArgumentException(ValueError):
    """Raised where Java throws the exception of this name, with Java's message."""

    __module__ = "javarand"


class NoSuchMethodError(NotImplementedError):
    """The JDK release that the generator follows does not have this method."""

    __module__ = "javarand"


class StreamCorruptedException(ValueError):
    """The bytes are not a serialized `java.util.Random`."""

    __module__ = "javarand"
