"""A campaign as a static website, which needs no server.

`contents` draws its files and `writing` puts them somewhere. The modules beside them are what a server adds:
the address, the folder that is kept current, and the download.
"""
