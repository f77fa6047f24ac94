"""A crowd that does what real people and their pages do, with the rate limits on."""
