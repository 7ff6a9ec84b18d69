"""fatebot. Its interfaces are Discord, the command line and its files; every module is private."""
