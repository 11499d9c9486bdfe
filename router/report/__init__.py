"""What the logs of real use show: as data, as text and as a page."""
