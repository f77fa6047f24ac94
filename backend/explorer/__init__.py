"""What has been played in each opening position on this site, and how it scored."""
