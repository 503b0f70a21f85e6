"""The engine `watching`: games that are watched for the conditions of `ask`."""
