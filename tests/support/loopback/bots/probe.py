"""A bot that uses each part of the loopback Discord, for the tests of the stand-in itself."""

import io
import logging
import os

import aiohttp
import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True, guild_messages=True))
tree = app_commands.CommandTree(client)
group = app_commands.Group(name="group", description="Subcommands")
tree.add_command(group)


def picture(size):
    return {
        "embed": discord.Embed(title="Picture").set_image(url="attachment://a.png"),
        "attachments": [discord.File(io.BytesIO(b"x" * size), "a.png", description="alt")],
    }


class Form(discord.ui.Modal, title="Bet"):
    bet = discord.ui.Label(text="Chips", component=discord.ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.bet.component.value)


class Counter(discord.ui.DynamicItem[discord.ui.Button], template=r"count:(\d+)"):
    def __init__(self, count):
        super().__init__(discord.ui.Button(label="Count", custom_id=f"count:{count}"))
        self.count = count

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match[1]))

    async def callback(self, interaction):
        count = self.count + 1
        view = discord.ui.View(timeout=None).add_item(Counter(count))
        await interaction.response.edit_message(content=str(count), view=view, **picture(count))


class Panel(discord.ui.View):
    @discord.ui.button(label="Form")
    async def form(self, interaction, button):
        await interaction.response.send_modal(Form())

    @discord.ui.button(label="Later")
    async def later(self, interaction, button):
        await interaction.response.defer()
        await interaction.edit_original_response(content="edited")
        await interaction.followup.send("psst", ephemeral=True)
        await interaction.delete_original_response()


@tree.command()
async def panel(interaction):
    await interaction.response.send_message("0", view=Panel().add_item(Counter(0)))


@group.command()
async def echo(interaction, text: str, number: int, flag: bool, who: discord.Member):
    words = f"{text!r} {number} {flag} {who.display_name} {interaction.guild.shard_id}"
    await interaction.response.send_message(words, ephemeral=True)


@echo.autocomplete("text")
async def complete(interaction, typed: str):
    return [app_commands.Choice(name=typed + "0", value=typed + "0")]


@tree.command()
async def attempt(interaction, action: str, size: int = 1):
    """Reports ok, or how the action failed."""
    await interaction.response.defer(ephemeral=True)
    channel = client.get_partial_messageable(interaction.channel_id)
    outcome = "ok"
    try:
        if action == "send":
            parts = picture(size)
            await channel.send(embed=parts["embed"], files=parts["attachments"])
        elif action == "permissions":
            cached = interaction.channel.permissions_for(interaction.guild.me)
            outcome = f"{interaction.app_permissions.attach_files} {cached.attach_files}"
        else:
            await channel.get_partial_message(int(action)).edit(content="x" * size)
    except discord.HTTPException as error:
        outcome = str(error.code or error.status)
    except aiohttp.ClientError:
        outcome = "cut"
    await interaction.edit_original_response(content=outcome)


@client.event
async def setup_hook():
    client.add_dynamic_items(Counter)
    await tree.sync()


@client.event
async def on_ready():
    logging.info("Ready")


@client.event
async def on_message(message):
    logging.info("%s posted %s: %r", message.author.display_name, message.id, message.content)


@client.event
async def on_raw_message_edit(event):
    logging.info("Edited %s: %r", event.message_id, event.message.content)


@client.event
async def on_raw_message_delete(event):
    logging.info("Deleted %s", event.message_id)


@client.event
async def on_guild_remove(guild):
    logging.info("Removed from %s", guild.name)


@client.event
async def on_guild_unavailable(guild):
    logging.info("Outage in %s", guild.name)


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("This bot is only for the loopback Discord.")
    client.run(os.environ["DISCORD_TOKEN"], root_logger=True)
