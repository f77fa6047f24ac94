"""Reports and bans."""
