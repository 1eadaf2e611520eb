"""`doclint preview`: a server on loopback, and a watch that has the pages built again."""
