from django.urls import path

from territories.views import kit, picture

urlpatterns = [
    path("map/picture.jpg", picture.image, name="map-image"),
    path("map/picture/", picture.upload, name="map-picture"),
    path("kit/", kit.reference, name="kit"),
    path("kit/switch/", kit.switch, name="kit-switch"),
    path("kit/new/", kit.edit, name="new-term"),
    path("kit/<id:number>/edit/", kit.edit, name="edit-term"),
    path("map/editor/", picture.editor, name="map-editor"),
]
