"""The names that a Ren'Py game has before it defines any, in Ren'Py 7 and 8, up to 8.6."""

import builtins

_IN_THE_STORE = frozenset(
    """
    ADVCharacter ADVSpeaker Action AddToSet Alpha AlphaBlend AlphaDissolve AlphaMask AnimatedValue
    Animation At Attribute AudioData AudioPositionValue Bar BarValue Borders BrightnessMatrix Button
    Call CallInNewContext CallableValue Camera CaptureFocus ChangeResourcePathTranslation Character
    ClearFocus Color ColorMatrix ColorizeMatrix ComposeTransition Composite Condition ConditionGroup
    ConditionSwitch Confirm Continue ContrastMatrix CopyToClipboard Crop CropMove CurrentScreenName
    CycleDict CycleField CycleLocalVariable CycleScreenVariable CycleVariable DictEquality
    DictInputValue DictValue DisableAllInputValues Dissolve DownloadSync Drag DragGroup
    DynamicCharacter DynamicDisplayable DynamicImage EditFile EndReplay ExecJS FactorZoom Fade
    FetchProgressValue FieldEquality FieldInputValue FieldValue FileAction FileCurrentPage
    FileCurrentScreenshot FileDelete FileJson FileLoad FileLoadable FileNewest FilePage FilePageName
    FilePageNameInputValue FilePageNext FilePagePrevious FileSave FileSaveName FileScreenshot
    FileSlotName FileTakeScreenshot FileTime FileUsedSlots Fixed Flatten FontGroup Frame Function
    GLTFModel Gallery GamepadCalibrate GamepadExists GetCharacterVolume GetFocusRect GetMixer
    GetTooltip Grid HBox HasSideImage Help Hide HideInterface HueMatrix IdentityMatrix If Image
    ImageButton ImageDissolve ImageReference IncrementDict IncrementField IncrementLocalVariable
    IncrementScreenVariable IncrementVariable Input InputValue InvertMatrix InvertSelected JSONDB
    Jump Language Layer LayeredImage LayeredImageProxy Layout Live2D LiveComposite LiveCrop LiveTile
    LocalVariableInputValue LocalVariableValue MainMenu Matrix MixerValue Model Motion
    MouseDisplayable MouseMove Move MoveFactory MoveIn MoveOut MoveTransition Movie MultiPersistent
    MultiRevertable MultipleTransition MusicRoom NVLCharacter NVLSpeaker NoRollback Notify Null
    NullAction OffsetMatrix OldMoveTransition OpacityMatrix OpenDirectory OpenURL PY2 Pan
    ParameterizedText Particles Pause PauseAction PauseAudio Pixellate Placeholder Play
    PlayCharacterVoice Position Preference PushMove Queue QueueEvent QuickLoad QuickSave Quit
    RemoveFromSet Replay RestartStatement Return Revolve RevolveInOut RollForward Rollback
    RollbackToIdentifier RotateMatrix RotoZoom RoundRect SaturationMatrix ScaleMatrix
    ScreenVariableInputValue ScreenVariableValue Screenshot Scroll SelectedIf SensitiveIf
    SepiaMatrix Set SetCharacterVolume SetDict SetField SetLocalVariable SetMixer SetMute
    SetScreenVariable SetVariable SetVoiceMute Show ShowMenu ShowTransient ShowingSwitch SideImage
    SizeZoom Skip SlottedNoRollback SnowBlossom Solid Speaker SplineMatrix SplineMotion Sprite
    SpriteManager Start StaticValue Stop Style StylePreference SubTransition Swing Text TextButton
    Tile TintMatrix ToggleDict ToggleField ToggleFocus ToggleLocalVariable ToggleMute ToggleScreen
    ToggleScreenVariable ToggleSetMembership ToggleVariable ToggleVoiceMute Tooltip Transform
    TransformMatrix UploadSync VBox VariableInputValue VariableValue Viewport VoiceInfo VoiceReplay
    VoiceVolume Window With XScrollValue YScrollValue Zoom ZoomInOut absolute absolute_import
    achievement adv adv_narrator alt alt_statement_name anim audio basestring bchr blinds bord
    bubble build center centered cmp color config default default_mouse default_transition
    defaultdict define director dissolve division ease easeinbottom easeinleft easeinright easeintop
    easeoutbottom easeoutleft easeoutright easeouttop execfile extend fade file gui hpunch
    hyperlink_function hyperlink_sensitive hyperlink_styler iap icon im irisin irisout layeredimage
    layout left library long main_menu menu mouse_visible move move_transitions moveinbottom
    moveinleft moveinright moveintop moveoutbottom moveoutleft moveoutright moveouttop name_only
    narrator nvl nvl_clear nvl_clear_next nvl_erase nvl_hide nvl_list nvl_menu nvl_narrator nvl_show
    nvl_show_core nvl_variant nvl_window offscreenleft offscreenright old_move_transitions os
    persistent pixellate position predict_menu predict_say preferences print_function pushdown
    pushleft pushright pushup pygame_sdl2 pystr python_dict python_list python_object python_set
    raw_input reduce renpy reset right save_name say slideawaydown slideawayleft slideawayright
    slideawayup slidedown slideleft slideright slideup squares store style suppress_overlay sv swing
    sys textshader theme tobytes toggle_skipping top topleft topright translate_define
    translate_font truecenter ui unichr unicode unicode_literals updater vcentered voice
    voice_can_replay voice_replay voice_sustain vpunch wavedash wipedown wipeleft wiperight wipeup
    with_statement xrange zoomin zoominout zoomout
    """.split()
)
_OF_LATER_PYTHONS = ("PythonFinalizationError", "WindowsError")
_GIVEN = _IN_THE_STORE.union(dir(builtins), _OF_LATER_PYTHONS)


def is_given_by_renpy(name: str) -> bool:
    """Whether Ren'Py or Python binds a name. Most that begin with one `_` are the engine's."""
    return name in _GIVEN or (name.startswith("_") and (name[1:2] != "_" or name.endswith("__")))
