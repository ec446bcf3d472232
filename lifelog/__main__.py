"""Lets `python -m lifelog` stand in for the command."""

from lifelog.cli._main import main

main()
