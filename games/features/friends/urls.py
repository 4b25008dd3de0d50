from django.urls import include, path

from games.features.friends.views import actions, pages

routes = [
    path("", pages.friends_page, name="friends"),
    path("parts/relation/", pages.relation_part, name="friends_relation"),
    path("parts/invitees/", pages.invitees_part, name="friends_invitees"),
    path("parts/invitation/", pages.invitation_part, name="friends_invitation"),
    path("parts/followers/", pages.followers_part, name="friends_new_followers"),
    *(
        path(f"{change}/", actions.relate, {"change": change}, f"friends_{change}")
        for change in actions.CHANGES
    ),
    path("heard/", actions.heard, name="friends_heard"),
    path("hide/", actions.hide, name="friends_hide"),
    path("invite/", actions.invite, name="friends_invite"),
    path("invitations/<int:invitation_id>/accept/", actions.accept, name="friends_accept"),
    path("invitations/<int:invitation_id>/decline/", actions.decline, name="friends_decline"),
]
urlpatterns = [path("friends/", include(routes))]
