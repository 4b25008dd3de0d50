from django.urls import include, path, re_path

from backoffice.admin import office
from games.api import entry
from games.pages import own_site
from tienlen_site.web.catalog import catalog

handler400 = entry.bad_request
handler500 = own_site.server_error

urlpatterns = [
    path("i18n/", include("django.conf.urls.i18n")),
    path("i18n/catalog.js", catalog, name="javascript_catalog"),
    path("accounts/", include("accounts.urls")),
    path("admin/", office.urls),
    re_path("^api/", entry.dispatch),
    path("", include("games.urls")),
]
