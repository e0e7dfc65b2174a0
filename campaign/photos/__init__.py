"""Uploaded pictures: PNG, JPEG or WebP in, and a plain JPEG out. Only a child process ever decodes one."""
