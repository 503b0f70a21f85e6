# %% [markdown]
# # A tour of drunkard
# Open this file as a notebook in VS Code, Spyder or Jupytext, or run it as a script.

# %% What is each card worth?
import drunkard

model = drunkard.values(drunkard.rules("drunkard"))
print("Worth more than one card:", *model.above_one)
model

# %% Does "six beats ace" end every game?
small = drunkard.rules(deck="6x1")
variants = drunkard.compare(small, vary={"wrap": None, "pickup": ["seat", "winner", "loser"]})
variants

# %% The full deck
verdict = drunkard.check(drunkard.rules("drunkard"))
print("The 36-card game:", verdict.verdict)
verdict

# %% Players who pick up in any order
drunkard.odds(small.replace(pickup="random"), "1 4 5 / 2 3 6")
