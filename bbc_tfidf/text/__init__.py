"""The chain that turns words into terms."""
