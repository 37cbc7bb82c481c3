# The Slack app, for Socket Mode. docs/slack.md has the steps.
# For signed HTTP requests instead, set socket_mode_enabled to false, and uncomment the two URLs with your own host.
display_information:
  name: noderoll
  description: Approve, follow and steer the replacement of Kubernetes nodes
  background_color: "#1f2937"
features:
  bot_user:
    display_name: noderoll
    always_online: true
  slash_commands:
    - command: /noderoll
      # url: https://noderoll.example.com/slack/requests
      description: See and steer node rollouts
      usage_hint: status | show ID | approve ID | pause ID | help
      should_escape: false
oauth_config:
  scopes:
    bot:
      - chat:write
      - commands
settings:
  interactivity:
    is_enabled: true
    # request_url: https://noderoll.example.com/slack/requests
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
