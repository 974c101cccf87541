"""The least that a bot with durable chips can do for a click: one commit, and a fixed embed.

Type `/floor`, then press `Hit`. Start it with `BotProcess(discord, folder, FLOOR)`.
"""

import logging
import os

import aiosqlite
import discord

EMBED = discord.Embed(title="Floor", description="Always the same.")


class Buttons(discord.ui.View):
    @discord.ui.button(label="Hit", custom_id="hit")
    async def hit(self, interaction, button):
        await interaction.client.db.executescript("UPDATE clicks SET n = n + 1")
        await interaction.response.edit_message(embed=EMBED)


def main():
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Post the fixed embed")
    async def floor(interaction):
        buttons = Buttons(timeout=None)
        buttons.stop()  # not stored for each message: the one added at start takes every click
        await interaction.response.send_message(embed=EMBED, view=buttons)

    @client.event
    async def setup_hook():
        client.db = await aiosqlite.connect("floor.db", isolation_level=None)
        await client.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS clicks AS SELECT 0 AS n"
        )
        client.add_view(Buttons(timeout=None))
        await tree.sync()

    @client.event
    async def on_ready():
        logging.info("Ready")

    try:
        client.run(os.environ["DISCORD_TOKEN"], root_logger=True)
    finally:
        client.db.stop()  # or its thread would keep the process alive


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("This bot is only for the loopback Discord.")
    main()
