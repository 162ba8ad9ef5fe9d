"""What one piece of text means by itself: a range, dice, a date, or words with markup."""
