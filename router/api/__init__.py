"""What a program calls and gets back."""
