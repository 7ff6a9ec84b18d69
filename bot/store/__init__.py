"""What is stored, and all the SQL that stores it."""
