"""What doclint knows of English and of Chinese, whatever the project."""
