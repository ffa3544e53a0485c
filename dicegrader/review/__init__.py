"""`dicegrader review`: the class report on loopback, where decisions are made. Internal."""
