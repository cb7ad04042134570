"""Documents in time: `written` reads their dates, and `periods` groups them."""
