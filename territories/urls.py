from django.urls import path

from territories.views import borders, districts, kit, picture

urlpatterns = [
    path("map/picture.jpg", picture.picture_file, name="map-image"),
    path("map/picture/", picture.upload_picture, name="map-picture"),
    path("map/editor/", picture.editor, name="map-editor"),
    path("map/borders/", borders.border_list, name="borders"),
    path("territories/<id:number>/borders/", borders.edit_borders, name="edit-borders"),
    path("districts/", districts.district_list, name="districts"),
    path("districts/<id:number>/edit/", districts.edit_district, name="edit-district"),
    path("kit/", kit.kit_reference, name="kit"),
    path("kit/switch/", kit.switch_kit, name="kit-switch"),
    path("kit/new/", kit.add_entry, name="new-term"),
    path("kit/<id:number>/edit/", kit.edit_entry, name="edit-term"),
]
