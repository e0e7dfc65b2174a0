from django.urls import path

from territories.pages import picture

urlpatterns = [
    path("map/picture.jpg", picture.image, name="map-image"),
    path("map/picture/", picture.upload, name="map-picture"),
    path("map/editor/", picture.editor, name="map-editor"),
]
