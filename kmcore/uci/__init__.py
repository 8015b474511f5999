"""`kmengine`: the engines behind the Universal Chess Interface, as Morris programs use it."""
