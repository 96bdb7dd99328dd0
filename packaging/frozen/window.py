"""The `klausel-desktop` program of the built application."""

from klausel_desktop.app import main

main()
