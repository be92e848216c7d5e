"""All that a body can be told to do or to find out, each declared once. The body's types are generated from this."""
