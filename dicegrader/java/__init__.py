"""Reading and editing Java: its syntax tree, its class files, and what they declare and reach. Internal."""
