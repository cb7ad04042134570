"""The output folder: what may go where, and replacing a report whole or not at all."""
