"""Commands for marking and for disputes."""

import typer

app = typer.Typer()
