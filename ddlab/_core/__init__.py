"""What both games need. Nothing here knows about either of them."""
