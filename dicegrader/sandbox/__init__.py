"""Starting a confined process, and watching what it uses. Internal."""
