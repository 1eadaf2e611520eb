"""What doclint knows of English and of Chinese, whatever the project.

`english` and `chinese` hold the words, as lists. The code that uses them holds none.
"""
