"""One module for each way of getting an item. Only the catalogue imports them."""
