"""What passes between the stages: a query, settings, rows and the reasons for them."""
