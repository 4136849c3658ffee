"""One module for each format that another program defines, and for Sapper's own."""
