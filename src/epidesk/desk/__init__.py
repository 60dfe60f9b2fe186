"""What a user does. The command line, the REST API and the pages all call these functions."""
