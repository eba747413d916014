"""Colors by the names that painters use. Where a name is also a CSS name, it has the CSS color."""

PIGMENTS = {
    "titanium white": "#ffffff", "zinc white": "#fbfcfa", "lead white": "#f5f1e6", "flake white": "#f7f3e8",
    "chinese white": "#f8f8f4", "liquid white": "#ffffff", "liquid clear": "#ffffff", "buff titanium": "#e0d0b0",
    "ivory black": "#1c1a19", "lamp black": "#131416", "mars black": "#181514", "bone black": "#1e1b18",
    "carbon black": "#101010", "midnight black": "#000000", "liquid black": "#000000", "black gesso": "#000000",
    "payne's gray": "#3e4a59", "davy's gray": "#6a6c63", "neutral tint": "#46424c",
    "cadmium lemon": "#fff23d", "lemon yellow": "#fff44f", "cadmium yellow": "#ffd900", "hansa yellow": "#f7d935",
    "chrome yellow": "#ffb800", "indian yellow": "#f5a623", "naples yellow": "#f3d68a", "aureolin": "#f7de1f",
    "gamboge": "#e49b0f", "yellow ochre": "#c8962f", "gold ochre": "#c2802a", "ochre": "#cc7722",
    "cadmium orange": "#ed7d1c", "quinacridone gold": "#c57f17", "raw sienna": "#b8733a", "burnt sienna": "#8f4226",
    "dark sienna": "#5f2e1f", "raw umber": "#66523a", "burnt umber": "#5e3723", "umber": "#635147",
    "van dyke brown": "#33261c", "sepia": "#5b4026", "red ochre": "#96402c", "venetian red": "#a63a2b",
    "english red": "#ab4b3a", "light red": "#c1583c", "red oxide": "#7f2f22", "caput mortuum": "#592720",
    "cadmium red": "#d92121", "bright red": "#db0000", "vermilion": "#e34234", "pyrrole red": "#d2222d",
    "naphthol red": "#cf2233", "scarlet": "#f02a14", "scarlet lake": "#dd2c2c", "carmine": "#960018",
    "alizarin crimson": "#8a1c2b", "alizarin": "#8a1c2b", "crimson lake": "#9c1c36", "madder lake": "#a52a3c",
    "rose madder": "#cf4a63", "permanent rose": "#de3a70", "quinacridone rose": "#d8366b", "opera rose": "#fb4f9b",
    "quinacridone magenta": "#9a114f", "cobalt violet": "#91489c", "manganese violet": "#6f3a80",
    "dioxazine purple": "#3b1a5a", "dioxazine violet": "#3b1a5a", "ultramarine violet": "#5c4a9c",
    "ultramarine": "#24359c", "ultramarine blue": "#24359c", "french ultramarine": "#1f2fa0", "cobalt": "#1e52b0",
    "cobalt blue": "#1e52b0", "cerulean": "#2a86c4", "cerulean blue": "#2a86c4", "manganese blue": "#1ca3d6",
    "phthalo blue": "#0f2a78", "prussian blue": "#0c2c4d", "indanthrone blue": "#1d2856", "king's blue": "#7ba4db",
    "cobalt turquoise": "#1fa5a8", "cobalt teal": "#2cb5ae", "phthalo turquoise": "#075e6b", "verdigris": "#43b3ae",
    "viridian": "#2c7f69", "viridian green": "#2c7f69", "phthalo green": "#0f4a3c", "emerald green": "#1fa56f",
    "cobalt green": "#3d9173", "permanent green": "#1f9a46", "cadmium green": "#4c9e33", "hooker's green": "#2f5f3a",
    "sap green": "#4a7023", "chromium oxide green": "#5c7d46", "terre verte": "#6c8262", "green earth": "#6c8262",
    "olive green": "#6b6e2c", "green gold": "#a3a32a", "malachite": "#2fa872",
}  # fmt: skip
"""What a sequence file may name, besides the CSS colors."""

SHADES = {
    "white": "#ffffff", "chalk": "#eeeeea", "ivory": "#fffff0", "cream": "#f4e9c9", "bone": "#e0d9c6",
    "pearl": "#d9d9d8", "silver": "#c0c0c0", "fog": "#c3cbcc", "ash": "#a9aaa5", "stone": "#a39c8c",
    "oyster": "#c3bdac", "gray": "#808080", "pewter": "#8b9294", "smoke": "#6d7071", "graphite": "#505256",
    "charcoal": "#343536", "soot": "#22201f", "black": "#000000", "taupe": "#85776b", "peat": "#4c453b",
    "parchment": "#e6d5ab", "sand": "#d0b98c", "straw": "#dccb7a", "flax": "#bbae84", "fawn": "#b39474",
    "camel": "#b98f55", "honey": "#dfac50", "amber": "#eb9b1c", "mustard": "#c6a526", "primrose": "#f1e692",
    "brass": "#a8933f", "bronze": "#876a2f", "drab": "#857a55", "walnut": "#775a43", "cinnamon": "#a0642f",
    "rust": "#ad4f22", "copper": "#c8723a", "terracotta": "#c1694f", "apricot": "#efad72", "peach": "#f3c5a2",
    "clay": "#a87a62", "brick": "#9b3b30", "mahogany": "#57261c", "wine": "#67202f", "coral": "#ff7f50",
    "blush": "#e9c3bd", "rose": "#dd8391", "old rose": "#b97d7c", "shell pink": "#f6dcd5", "rosewood": "#865553",
    "dusty pink": "#cfa395", "mauve": "#a683a3", "heather": "#9b8f9f", "lilac": "#c5b1d6", "mulberry": "#7c4666",
    "aubergine": "#3f2a40", "dusk": "#67607a", "amethyst": "#8562b5", "periwinkle": "#949dd6", "iris": "#6369b0",
    "wisteria": "#aeaac6", "ink blue": "#1b2236", "denim": "#456490", "delft": "#33467a", "slate": "#62748a",
    "cornflower": "#6690d0", "dusty blue": "#7d97b3", "blue gray": "#9caab8", "sky": "#92c0e4", "ice blue": "#d3e4ee",
    "haze": "#b3c4dc", "lake blue": "#4b86a3", "petrol": "#2a5566", "duck egg": "#a6c8c4", "sea glass": "#78a9a3",
    "spruce": "#43635f", "eucalyptus": "#69897d", "pine": "#263f33", "bottle green": "#15261e", "jade": "#57a67f",
    "celadon": "#b3c8ab", "mint": "#c5e8cf", "sage": "#93a288", "lichen": "#7b836c", "fern": "#5f8c4a",
    "moss": "#7c8740", "willow": "#a3b26c", "leaf green": "#84b544", "chartreuse green": "#c0d43c", "laurel": "#4c5b3f",
    "dark olive": "#3d3f21", "lamp black": "#060606", "maize": "#e3c751", "citron": "#cfcb5a", "dove": "#b8aea8",
    "sapphire": "#3c58b0", "oxblood": "#3a1211", "steel blue": "#4682b4", "mushroom": "#9c8a80",
    "lavender gray": "#8784a8", "red": "#ff0000", "orange": "#ffa500", "yellow": "#ffff00", "lime": "#00ff00",
    "green": "#008000", "grass green": "#12a53c", "spring green": "#00ff7f", "cyan": "#00ffff", "blue": "#0000ff",
    "navy": "#000080", "bright blue": "#1478f5", "magenta": "#ff00ff", "purple": "#800080", "bright violet": "#8a2be2",
    "salmon": "#fa8072", "hot pink": "#ff69b4", "turquoise": "#40e0d0", "teal": "#008080",
}  # fmt: skip
"""Names for the mixed and muted colors between the pigments."""

NAMING_PIGMENTS = (
    "payne's gray", "lemon yellow", "cadmium yellow", "naples yellow", "yellow ochre", "cadmium orange", "raw sienna",
    "burnt sienna", "raw umber", "burnt umber", "van dyke brown", "cadmium red", "vermilion", "alizarin",
    "rose madder", "opera rose", "quinacridone magenta", "cobalt violet", "dioxazine purple", "ultramarine", "cobalt",
    "cerulean", "prussian blue", "cobalt teal", "viridian", "phthalo green", "emerald green", "hooker's green",
    "sap green", "olive green", "ivory black", "carbon black", "red ochre", "red oxide", "venetian red", "gold ochre",
    "terre verte", "green gold", "indian yellow", "king's blue", "phthalo blue", "sepia", "carmine", "madder lake",
)  # fmt: skip
"""The pigments that learned colors may be named for."""
