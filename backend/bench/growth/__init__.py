"""What every request, socket message and job costs on a site, and on one ten times larger."""
