"""Each importer as a service, for its page and its command alike. The file is opened before the lock is taken."""
