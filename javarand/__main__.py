"""`python -m javarand`."""

from javarand._cli import main

main()
