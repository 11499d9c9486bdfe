"""What every other part needs: the errors, and the limits on input."""
