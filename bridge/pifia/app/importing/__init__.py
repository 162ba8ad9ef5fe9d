"""What importing and accepting proposals would change in a GM's pack. It all runs in a worker."""
